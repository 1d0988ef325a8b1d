"""What stayedge and Meilisearch find for the words that guests type, beside the right answers."""
