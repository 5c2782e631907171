description: A payment did not go through
smsFallback: true
