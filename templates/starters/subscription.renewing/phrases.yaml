subject: "{{#brand.name}}{{.}}: {{/brand.name}}Your subscription renews on {{data.renewsOn|date}}"
title: Your subscription renews soon
intro: To keep your subscription, you need do nothing.
plan: Subscription
renewsOn: Renews on
amount: Amount
cancel: If you do not want to be charged, cancel before that day.
view: Manage your subscription
help: "Questions? Write to "
