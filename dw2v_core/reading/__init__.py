"""The one reader: tables, text files, archives and DataFrames become shards of dated documents."""
