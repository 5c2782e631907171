subject: "{{#brand.name}}{{.}}: {{/brand.name}}Neue Bestellungen ({{digest.count|number}})"
title: Neue Bestellungen
intro: das wurde bei Ihnen bestellt.
view: Bestellungen ansehen
help: "Fragen? Schreiben Sie an "
