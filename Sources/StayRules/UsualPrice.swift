/// The nightly price that a stay's value is judged against. It depends on no other listing, so no edit of one moves
/// another's score, and a cursor keeps its place.
package struct UsualPrice {
    /// Roughly what a dollar is. A figure that is out by half moves a score by a twentieth of value's weight.
    private static let codesByUnitsToADollar: [Int: String] = [
        3: "BYN FJD GEL PGK TND WST XCD", 4: "AED ILS MYR PEN PLN QAR SAR TMT", 5: "BRL LYD RON",
        7: "BOB CNY DKK GTQ HKD MOP TTD", 10: "MAD NOK SEK TJS", 15: "BWP GHS MVR SCR", 18: "LSL MDL MXN NAD SZL ZAR",
        25: "CUP CZK HNL ZMW", 35: "NIO SRD THB TRY TWD", 45: "EGP MRU MUR UAH UYU", 60: "DOP MKD MZN PHP",
        85: "AFN ALL BTN GMD INR KGS RUB", 110: "BDT CVE RSD VUV XPF", 140: "DZD ETB HTG ISK JMD JPY KES NPR",
        200: "DJF GYD LRD", 300: "LKR PKR YER", 380: "AMD HUF", 550: "CRC KMF KZT XAF XOF", 1_000: "AOA ARS CLP",
        1_400: "IQD KRW MWK NGN RWF", 2_700: "BIF CDF MMK TZS", 4_000: "COP KHR MGA MNT UGX", 8_000: "GNF PYG",
        15_000: "IDR UZS", 24_000: "LAK VND", 90_000: "IRR LBP",
    ]

    /// By `Currency.number`. Any other currency is taken to be near the dollar.
    private static let unitsToADollar = codesByUnitsToADollar.reduce(into: [Int: Int]()) { table, entry in
        for code in entry.value.split(separator: " ") {
            if let currency = Currency(code: String(code)) { table[currency.number] = entry.key }
        }
    }

    private let dollar: Money

    package init(in currency: Currency) { dollar = (Self.unitsToADollar[currency.number] ?? 1) * currency.wholeUnit }

    package func of(guests: Int) -> Money { (guests <= 2 ? 100 : guests <= 4 ? 150 : 250) * dollar }
}
