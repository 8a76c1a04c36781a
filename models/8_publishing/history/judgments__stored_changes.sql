{{ ledger() }}
-- What each version changed of the one before it. Comparing all versions anew would cost more every
-- night, so each is compared once.
{% set steps %}(
    select
        later.source,
        earlier.build_id as old_build_id,
        later.build_id
    from {{ ref('judgments__versions') }} as later
    inner join {{ ref('judgments__versions') }} as earlier
        on later.source = earlier.source and later.version = earlier.version + 1
    where later.build_id > (
        select coalesce(max(done.build_id), 0)
        from ({{ stored('judgments__stored_changes', text='source', bigint='build_id') }}) as done
        where done.source = later.source
    )
){% endset %}
{{ grade_changes(steps, ref('judgments__stored_labels'), ref('judgments__versions')) }}
