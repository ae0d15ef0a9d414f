"""Discord itself: calls, the rate limit, payloads, the gateway and permissions."""
