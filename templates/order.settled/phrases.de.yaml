subject: "Ihr Beleg{{#brand.name}} von {{.}}{{/brand.name}} zur Bestellung {{data.orderId}}"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} ist bezahlt: {{data.total|money}}. Vielen Dank!"
title: Ihr Zahlungsbeleg
greeting: "Guten Tag{{#recipient.name}} {{.}}{{/recipient.name}},"
intro: vielen Dank für Ihre Bestellung. Ihre Zahlung ist bei uns eingegangen.
order: Bestellung
date: Datum
paymentMethod: Zahlungsart
subtotal: Zwischensumme
discount: Rabatt
shipping: Versand
tax: Steuer
balance: Kontosaldo
total: Gesamt
taxIncluded: "Enthält {{data.taxIncluded|money}} Steuer"
invoiceNumber: Rechnungsnummer
buyerTaxId: Ihre Steuer-ID
each: "je {{unitAmount|money}}"
billingAddress: Rechnungsadresse
shippingAddress: Lieferadresse
town: "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}"
view: Beleg online ansehen
help: "Fragen zu Ihrer Bestellung? Schreiben Sie an "
colon: ": "
