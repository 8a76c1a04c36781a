{{ config(enabled=has_input('model_scores')) }}
-- Each scored pair's model-labelled gain, from the best model that scored it and earned its place.
with ranked as (
    select
        agreement.source,
        scores.query_id,
        scores.context,
        scores.query,
        scores.doc_id,
        scores.model,
        scores.score as model_score,
        gains.gain,
        gains.gain_if_flatter,
        gains.gain_if_steeper,
        gains.gain_se,
        row_number() over (
            partition by agreement.source, scores.query_id, scores.doc_id
            order by
                agreement.pairwise_accuracy desc, {{ dialect().byte_order('scores.model') }} asc
        ) as choice
    from {{ ref('judgments__model_agreement') }} as agreement
    inner join {{ ref('judgments__int_score_bins') }} as scores on agreement.model = scores.model
    inner join {{ ref('judgments__int_bin_gains') }} as gains
        on agreement.source = gains.source and scores.model = gains.model and scores.bin = gains.bin
    where agreement.labels = 'combined' and agreement.is_used
)

select * from ranked
where choice = 1
