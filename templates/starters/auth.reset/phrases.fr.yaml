subject: "{{#brand.name}}{{.}} : {{/brand.name}}Réinitialisez votre mot de passe"
title: Réinitialisez votre mot de passe
intro: Nous avons reçu une demande de réinitialisation de votre mot de passe.
view: Choisir un nouveau mot de passe
expires: "Le lien est valable {{data.expiresInMinutes|number}} minutes."
ignore: Si vous n’êtes pas à l’origine de cette demande, vous pouvez ignorer cet e-mail. Votre mot de passe reste inchangé.
help: "Une question\_? Écrivez à "
