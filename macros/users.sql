{#- Daily counts keep no user ids. Each user sets one bit in each of two masks, and masks merge
    across days; the fuller mask's bits are a count of distinct users that can only err low. -#}
{% macro user_bits(user_hash) -%}
    cast(1 as bigint) << cast({{ user_hash }} % 63 as integer) as users_a,
    cast(1 as bigint) << cast({{ user_hash }} % 61 as integer) as users_b
{%- endmacro %}


{% macro merged_users() -%}
    bit_or(users_a) as users_a,
    bit_or(users_b) as users_b
{%- endmacro %}


{% macro users_in(mask_63, mask_61) -%}
    greatest({{ dialect().bit_count(mask_63) }}, {{ dialect().bit_count(mask_61) }})
{%- endmacro %}


{#- An aggregate over judgments__daily_queries. Each of its three counts can only err low. -#}
{% macro users_over_days() -%}
    greatest({{ users_in('bit_or(users_a)', 'bit_or(users_b)') }}, max(users), sum(unnamed_users))
{%- endmacro %}


{#- The same with the users whose search found nothing, from the masks alone. -#}
{% macro searchers_over_days() -%}
    {{ users_in('bit_or(users_a | no_result_users_a)', 'bit_or(users_b | no_result_users_b)') }}
{%- endmacro %}
