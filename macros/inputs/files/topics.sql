{#- Topic 051 of a topics file is topic 51 of its qrels. -#}
{% macro topic_key(id) -%}
    regexp_replace({{ id }}, '^0+([0-9]+)$', '\1')
{%- endmacro %}


{#- Topics as `id<tab>text` lines, JSON Lines, or TREC's tagged forms, <top> and <topic>. -#}
{% macro topic_texts(input) %}
    {% set topics = dict(input, var='judgments__topics') %}
    {% set paths = find_files(topics.var, [setting('topics')]) %}
    {% set head = survey_text(topics, paths) | map(attribute='head') | sum(start=[]) | join('\n') %}
    {% set lines = text_lines(topics, paths) %}
    {% set found %}
        {% if modules.re.search('(?i)<top(ic)?[\\s>]', head) %}
        select
            regexp_extract(topic, '(?i)(?:<num>\s*(?:Number:)?|number\s*=\s*["''])\s*([^\s<"'']+)',
                1) as id,
            replace(replace(replace(replace(replace(
                regexp_extract(topic, '(?i)<(?:title|query)>\s*(?:Topic:)?([^<]*)', 1),
                '&lt;', '<'), '&gt;', '>'), '&quot;', '"'), '&apos;', ''''), '&amp;', '&') as text
        from (
            select unnest(regexp_extract_all(
                string_agg(line, ' ' order by ordinality),
                    '(?i)<top(?:ic)?[\s>].*?</top(?:ic)?>')) as topic
            from {{ lines }} with ordinality
        )
        {% elif head.startswith('{') %}
        select
            coalesce(topic ->> 'qid', topic ->> 'query_id', topic ->> '_id', topic ->> 'id') as id,
            coalesce(topic ->> 'query', topic ->> 'title', topic ->> 'text') as text
        from (select try_cast(line as json) as topic from {{ lines }})
        {% else %}
        select
            cut.id,
            case
                when regexp_full_match(cut.text, '"([^"]|"")*"')
                    and (cut.mark in (',', ';') or is_quoted)
                    then replace(cut.text[2:-2], '""', '"')
                else cut.text
            end as text
        from (
            select
                regexp_extract(line, '^\s*"?([^\s:,;"#]+)"? *([\t:,; ])(.*?)\s*$',
                    ['id', 'mark', 'text']) as cut,
                prefix(line, '"') as is_quoted
            from {{ lines }}
        )
        {% endif %}
    {% endset %}
    select
        {{ topic_key('id') }} as topic_id,
        case
            when count(distinct trim(text)) = 1 then min(trim(text))
            else {{ refusal('judgments__topics gives more than one text for topic ', 'min(id)',
                '.') }}
        end as topic_text
    from ({{ found }})
    where id <> '' and trim(text) <> ''
    group by topic_id
{% endmacro %}


{#- A query of `topic_id`, `topic_text` and `topic_context`. Two topics with one text are two
    queries, as in trec_eval: the first is the log's, and each other gets a context of its own. -#}
{% macro trec_topics(input) %}
    {% if not setting('topics') %}
        {{ return("select '' as topic_id, '' as topic_text, '' as topic_context") }}
    {% endif %}
    with topics as (
        select
            *,
            case
                when row_number() over (
                    partition by {{ normalised_query('topic_text') }}
                    order by length(topic_id), topic_id
                ) > 1 then 'topic ' || topic_id
            end as topic_context,
            regexp_extract(topic_id, '^[A-Za-z]+0*([0-9]+)$', 1) as number
        from ({{ topic_texts(input) }})
    )
    select topic_id, topic_text, topic_context from topics
    union all
    {#- MB001 is also topic 1, unless another topic could be meant. #}
    select number, min(topic_text), min(topic_context)
    from topics
    where number <> '' and number not in (select topic_id from topics)
    group by number
    having count(*) = 1
{% endmacro %}
