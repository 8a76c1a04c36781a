models:
  - name: judgments__int_alias_spellings
    description: One row per context and spelling that the aliases name.
    config:
      meta: {grain: [context, spelling]}

  - name: judgments__int_alias_links
    description: One row per distinct alias and context in which it holds.
    config:
      meta: {grain: [context, query, same_as, alias_id]}

  - name: judgments__int_aliases
    description: One row per spelling that counts for another query.
    config:
      meta: {grain: [alias_id]}

  - name: judgments__int_alias_rows
    description: One row per alias read, with what became of it.
    config:
      meta: {grain: rows}
