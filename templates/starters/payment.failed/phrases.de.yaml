subject: "{{#brand.name}}{{.}}: {{/brand.name}}Ihre Zahlung ist fehlgeschlagen"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Ihre Zahlung über {{data.amount|money}} ist fehlgeschlagen.{{#data.paymentUrl}} {{.|link}}{{/data.paymentUrl}}"
title: Ihre Zahlung ist fehlgeschlagen
intro: wir konnten Ihre Zahlung nicht einziehen. Bitte prüfen Sie Ihre Zahlungsdaten.
amount: Betrag
reason: Grund
retry: "Wir versuchen es am {{data.retryOn|date}} erneut."
view: Zahlungsdaten ändern
help: "Fragen? Schreiben Sie an "
