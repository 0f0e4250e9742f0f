"""Files that appear whole or not at all: folders, arrays, and the cache of finished steps."""
