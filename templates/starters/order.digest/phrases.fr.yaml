subject: "{{#brand.name}}{{.}} : {{/brand.name}}Nouvelles commandes ({{digest.count|number}})"
title: Nouvelles commandes
intro: Voici ce qui vous a été commandé.
view: Voir vos commandes
help: "Une question\_? Écrivez à "
