subject: "{{#brand.name}}{{.}}: {{/brand.name}}Ihr Abonnement verlängert sich am {{data.renewsOn|date}}"
title: Ihr Abonnement verlängert sich bald
intro: wenn Sie Ihr Abonnement behalten möchten, müssen Sie nichts tun.
plan: Abonnement
renewsOn: Verlängerung am
amount: Betrag
cancel: Wenn Sie keine Verlängerung wünschen, kündigen Sie bitte vor diesem Tag.
view: Abonnement verwalten
help: "Fragen? Schreiben Sie an "
