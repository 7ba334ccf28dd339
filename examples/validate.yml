# Save this as .github/workflows/validate.yml in the repository that holds your YAML files.
# Set the repository variable THUNHAN_GIT_URL to your clone of thunhan, with a tag: https://HOST/thunhan.git@TAG
name: Validate the thunhan configuration
on: [push, pull_request]
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "git+$THUNHAN_GIT_URL"  # and any packages that bring your own steps
        env:
          THUNHAN_GIT_URL: ${{ vars.THUNHAN_GIT_URL }}
      - run: thunhan validate --home .
