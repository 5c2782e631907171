description: A link to choose a new password
category: auth
