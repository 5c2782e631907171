description: A one-time code, by email or SMS
category: auth
