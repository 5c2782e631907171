subject: "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} wurde storniert"
title: Ihre Bestellung wurde storniert
intro: diese Bestellung wurde storniert und wird nicht verschickt.
reason: Grund
refund: "Wir erstatten Ihnen {{amount|money}}."
view: Bestellung ansehen
