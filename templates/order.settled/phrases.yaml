subject: "Your receipt{{#brand.name}} from {{.}}{{/brand.name}} for order {{data.orderId}}"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} is paid: {{data.total|money}}. Thank you!"
title: Your receipt
greeting: "Hello{{#recipient.name}} {{.}}{{/recipient.name}},"
intro: Thank you for your order. We have received your payment.
order: Order
date: Date
paymentMethod: Payment method
subtotal: Subtotal
discount: Discount
shipping: Shipping
tax: Tax
balance: Account balance
total: Total paid
taxIncluded: "Includes tax of {{data.taxIncluded|money}}"
invoiceNumber: Invoice number
buyerTaxId: Your tax ID
each: "{{unitAmount|money}} each"
billingAddress: Billing address
shippingAddress: Shipping address
town: "{{city}}{{#state}}, {{.}}{{/state}}{{#postalCode}} {{.}}{{/postalCode}}"
view: View receipt online
help: "Questions about your order? Write to "
colon: ": "
