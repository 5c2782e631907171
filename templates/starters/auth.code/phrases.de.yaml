subject: "{{#brand.name}}{{.}}: {{/brand.name}}Ihr Bestätigungscode"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Ihr Code lautet {{data.code}}. Geben Sie ihn nicht weiter."
title: Ihr Bestätigungscode
intro: geben Sie diesen Code ein, um fortzufahren.
expires: "Er ist {{data.expiresInMinutes|number}} Minuten gültig."
ignore: Geben Sie ihn nicht weiter. Wenn Sie ihn nicht angefordert haben, können Sie diese E-Mail ignorieren.
help: "Fragen? Schreiben Sie an "
