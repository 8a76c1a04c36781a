{{ config(severity='warn') }}
select * from {{ ref('judgments__diagnostics') }}
where level = 'warn'
