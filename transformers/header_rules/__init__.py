"""Rules that find register fields in the layout of Nghị định 30/2020."""
