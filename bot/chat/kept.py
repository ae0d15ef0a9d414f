"""What a member has half done, held in memory for a while."""
