version: 2

sources:
  - name: segment
    description: The tables that Segment's warehouse destination writes, one for each event.
    tables:
      - name: products_searched
      - name: product_list_viewed
      - name: product_clicked
      - name: product_added
