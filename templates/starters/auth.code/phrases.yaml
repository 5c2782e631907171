subject: "{{#brand.name}}{{.}}: {{/brand.name}}Your verification code"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Your code is {{data.code}}. Do not share it."
title: Your verification code
intro: Enter this code to continue.
expires: "It works for {{data.expiresInMinutes|number}} minutes."
ignore: Do not share it with anyone. If you did not ask for it, you can ignore this email.
help: "Questions? Write to "
