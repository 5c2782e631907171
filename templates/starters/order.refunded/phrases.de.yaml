subject: "{{#brand.name}}{{.}}: {{/brand.name}}Ihre Erstattung zur Bestellung {{data.orderId}}"
title: Ihre Erstattung
intro: "wir haben Ihnen {{data.amount|money}} erstattet."
refunded: Erstattet
reason: Grund
delay: Es kann einige Tage dauern, bis der Betrag auf Ihrer Abrechnung erscheint.
view: Bestellung ansehen
