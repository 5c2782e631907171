subject: "{{#brand.name}}【{{.}}】{{/brand.name}}新しいご注文（{{digest.count|number}}件）"
title: 新しいご注文
intro: 以下のご注文が入りました。
view: 注文一覧を見る
help: お問い合わせ：
