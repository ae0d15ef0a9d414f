"""The tournament show, with members' fighters and predictions."""
