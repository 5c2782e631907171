subject: "{{#brand.name}}{{.}}: {{/brand.name}}Passwort zurücksetzen"
title: Passwort zurücksetzen
intro: wir haben eine Anfrage erhalten, Ihr Passwort zurückzusetzen.
view: Neues Passwort wählen
expires: "Der Link ist {{data.expiresInMinutes|number}} Minuten gültig."
ignore: Wenn die Anfrage nicht von Ihnen stammt, können Sie diese E-Mail ignorieren. Ihr Passwort bleibt unverändert.
help: "Fragen? Schreiben Sie an "
