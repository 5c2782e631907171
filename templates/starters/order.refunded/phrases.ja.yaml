subject: "{{#brand.name}}【{{.}}】{{/brand.name}}返金のお知らせ（注文番号 {{data.orderId}}）"
title: 返金のお知らせ
intro: "{{data.amount|money}}を返金いたしました。"
refunded: 返金額
reason: 理由
delay: ご利用明細への反映には数日かかる場合がございます。
view: ご注文を見る
