subject: "{{#brand.name}}{{.}} : {{/brand.name}}Votre code de vérification"
sms: "{{#brand.name}}{{.}} : {{/brand.name}}Votre code est {{data.code}}. Ne le partagez pas."
title: Votre code de vérification
intro: Saisissez ce code pour continuer.
expires: "Il est valable {{data.expiresInMinutes|number}} minutes."
ignore: Ne le communiquez à personne. Si vous ne l’avez pas demandé, vous pouvez ignorer cet e-mail.
help: "Une question\_? Écrivez à "
