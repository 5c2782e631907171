subject: "{{#brand.name}}【{{.}}】{{/brand.name}}ご注文キャンセルのお知らせ（注文番号 {{data.orderId}}）"
title: ご注文をキャンセルしました
intro: 以下のご注文はキャンセルされました。商品は発送されません。
reason: 理由
refund: "{{amount|money}}を返金いたします。"
view: ご注文を見る
