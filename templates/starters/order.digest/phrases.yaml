subject: "{{#brand.name}}{{.}}: {{/brand.name}}New orders ({{digest.count|number}})"
title: New orders
intro: Here is what has been ordered from you.
view: View your orders
help: "Questions? Write to "
