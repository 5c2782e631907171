subject: "{{#brand.name}}{{.}}: {{/brand.name}}Reset your password"
title: Reset your password
intro: We received a request to reset your password.
view: Choose a new password
expires: "The link works for {{data.expiresInMinutes|number}} minutes."
ignore: If you did not ask for this, you can ignore this email. Your password stays as it is.
help: "Questions? Write to "
