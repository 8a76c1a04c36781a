# Copy to .github/workflows/, with gate.sh in relevance/. It expects two things of your repository:
#   relevance/judgments.jsonl   from `judgments export --format jsonl`
#   relevance/request.json      your search body, with {{query}} where the query goes
name: relevance
on: pull_request
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {path: new}
      - uses: actions/checkout@v4
        with: {path: old, ref: "${{ github.base_ref }}"}
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      # A repository variable: where your copy of this project is, such as git+https://...
      - run: pip install "$SOURCE"
        env: {SOURCE: "${{ vars.CLICK_JUDGMENTS_SOURCE }}"}

      # The labels and the gate come from the base branch, so that a change cannot mark itself.
      - name: Run both rankers
        run: |
          for side in old new; do
            judgments fetch --url "$URL" --index "$INDEX" --request "$side/relevance/request.json" \
              --queries old/relevance/judgments.jsonl --output "$side.csv"
          done
        env:
          URL: ${{ vars.SEARCH_URL }}
          INDEX: ${{ vars.SEARCH_INDEX }}
          # Read-only, since a pull request chooses the search body.
          JUDGMENTS_AUTHORIZATION: ${{ secrets.SEARCH_AUTHORIZATION }}
      - name: Compare them
        run: old/relevance/gate.sh old/relevance/judgments.jsonl new.csv old.csv "$GITHUB_STEP_SUMMARY"
