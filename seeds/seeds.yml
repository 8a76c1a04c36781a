seeds:
  - name: judgments__position_propensities
    description: >
      The position curve that is assumed when the log cannot identify one, or when
      `judgments__propensity_method` is `seed`. One row per position; a position that is not listed
      takes the value above it. `judgments propensity --pin` overwrites it with the fitted curve,
      and adds rows with a `segment` and `page_offset` if the log has several segments or pages.
    config:
      # A pinned curve may bring the columns `segment` and `page_offset`.
      full_refresh: true
      post_hook: "{{ click_judgments.copy_cloned_seed() }}"
      column_types:
        position: integer
        propensity: decimal(12, 8)
    columns:
      - name: position
        description: Place in the result list, from 1.
      - name: propensity
        description: How often that place is looked at, relative to position 1.
