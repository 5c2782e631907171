description: A subscription will renew soon
