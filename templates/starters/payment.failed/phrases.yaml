subject: "{{#brand.name}}{{.}}: {{/brand.name}}Your payment did not go through"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Your payment of {{data.amount|money}} did not go through.{{#data.paymentUrl}} {{.|link}}{{/data.paymentUrl}}"
title: Your payment did not go through
intro: We could not take your payment. Please check your payment details.
amount: Amount
reason: Reason
retry: "We will try again on {{data.retryOn|date}}."
view: Update payment details
help: "Questions? Write to "
