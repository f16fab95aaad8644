"""What the bots are called in each language. The log and the files keep the English names."""

from daifugo.phrase import Phrase

BOTS = {
    str(name): name
    for name in (
        Phrase("Bot Aki"),
        Phrase("Bot Momo"),
        Phrase("Bot Otso"),
        Phrase("Bot Hana"),
        Phrase("Bot Sisu"),
        Phrase("Bot Yuki"),
        Phrase("Bot Taro"),
        Phrase("Bot Ilma"),
        Phrase("Bot Riku"),
        Phrase("Bot Nao"),
        Phrase("Bot Pyry"),
    )
}
