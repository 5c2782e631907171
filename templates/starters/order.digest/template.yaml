description: A seller's new orders, gathered into one message an hour
digest: { window: 1h }
