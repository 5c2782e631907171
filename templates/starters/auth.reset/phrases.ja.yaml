subject: "{{#brand.name}}【{{.}}】{{/brand.name}}パスワードの再設定"
title: パスワードの再設定
intro: パスワード再設定のご依頼を受け付けました。
view: 新しいパスワードを設定する
expires: "リンクの有効期限は{{data.expiresInMinutes|number}}分です。"
ignore: お心当たりがない場合は、このメールを破棄してください。パスワードは変更されません。
help: お問い合わせ：
