{#- Every version of grades and of pairs, with its state. The newest that stands is current. Pairs
    are retracted by name, or fall with the grades that were made from the same evidence. -#}
{% macro version_states(versions, pair_versions, retractions) -%}
select
    *,
    coalesce(
        version = max(case when is_standing then version end) over (partition by source, product),
        false
    ) as is_current
from (
    select
        made.*,
        own.version is not null as is_retracted,
        own.version is null and of_grades.version is null as is_standing
    from (
        select
            source,
            'grades' as product,
            source as retracted_as,
            version,
            build_id,
            content_hash,
            null as label_version
        from {{ versions }}
        union all
        select
            source,
            'pairs' as product,
            case when source = 'clicks' then 'click_pairs' else 'citation_pairs' end as retracted_as,
            version,
            build_id,
            content_hash,
            label_version
        from {{ pair_versions }}
    ) as made
    left join (select distinct source, version from {{ retractions }}) as own
        on made.retracted_as = own.source and made.version = own.version
    left join (select distinct source, version from {{ retractions }}) as of_grades
        on made.source = of_grades.source and made.label_version = of_grades.version
) as judged
{%- endmacro %}


{#- The same, for a view of the ledgers. -#}
{% macro published_versions() %}
    {{ return(version_states(ref_in_view('judgments__versions'),
        ref_in_view('judgments__pair_versions'), ref_in_view('judgments__retractions'))) }}
{% endmacro %}


{#- The labels of each source's current version. -#}
{% macro current_labels() %}
    {{ return(labels_of("(select * from (%s) as states where product = 'grades' and is_current)"
        % published_versions())) }}
{% endmacro %}


{#- The same, as earlier builds left them. -#}
{% macro earlier_versions() %}
    {% set columns = {'text': 'source content_hash', 'integer': 'version label_version', 'bigint': 'build_id'} %}
    {{ return(version_states('(%s) as grades' % stored('judgments__versions', **columns),
        '(%s) as pairs' % stored('judgments__pair_versions', **columns), ref('judgments__retractions'))) }}
{% endmacro %}
