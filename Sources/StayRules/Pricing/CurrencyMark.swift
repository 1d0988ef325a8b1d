/// A currency's symbol or code, as it stands beside a price.
package struct CurrencyMark: Hashable {
    /// Each symbol with the currencies that use it. A symbol alone means the first, unless that is `?`.
    private static let symbols: [String: [String]] = [
        "$": "USD AUD CAD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP BSD BBD BZD JMD TTD XCD FJD NAD",
        "€": "EUR", "EURO": "EUR", "EUROS": "EUR", "£": "GBP EGP GIP", "¥": "JPY CNY", "￥": "JPY CNY", "円": "JPY",
        "元": "CNY TWD", "₹": "INR", "₩": "KRW", "฿": "THB", "₺": "TRY", "₪": "ILS", "₫": "VND", "₱": "PHP",
        "₽": "RUB", "₴": "UAH", "₦": "NGN", "₾": "GEL", "₡": "CRC", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF",
        "LEI": "RON", "RM": "MYR", "RP": "IDR", "R": "ZAR", "FR": "CHF", "SFR": "CHF", "KD": "KWD", "US$": "USD",
        "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "S$": "SGD", "HK$": "HKD", "NT$": "TWD",
        "MX$": "MXN", "R$": "BRL", "KR": "? SEK NOK DKK ISK", "RS": "? INR LKR NPR PKR MUR",
    ].mapValues { $0.split(separator: " ").map(String.init) }

    /// Three letters are taken for a currency only if they are one of these, or the catalog's own.
    package static let codes = Set(symbols.values.joined()).subtracting(["?"]).union(
        [
            "AED", "SAR", "QAR", "BHD", "OMR", "JOD", "TND", "MAD", "KES", "TZS", "PEN", "BGN", "RSD", "XOF", "XAF",
            "XPF",
        ])

    /// The rest of ISO 4217. Many are words too, so they are not looked for in the names of fields.
    private static let rareCodes = Set(
        """
        AFN ALL AMD ANG AOA AWG AZN BAM BDT BIF BMD BND BOB BTN BWP BYN CDF CUP CVE DJF DZD ERN ETB FKP GHS GMD GNF GTQ \
        GYD HNL HTG IQD IRR KGS KHR KMF KPW KYD KZT LAK LBP LRD LSL LYD MDL MGA MKD MMK MNT MOP MRU MVR MWK MZN NIO PAB \
        PGK PYG RWF SBD SCR SDG SHP SLE SOS SRD SSP STN SVC SYP SZL TJS TMT TOP UGX UZS VES VUV WST XCG YER ZMW ZWG
        """.split(separator: " "))

    package let text: String
    private let currencies: [String]

    package init?(_ text: String) {
        let key = text.uppercased()
        guard
            let currencies = Self.symbols[key]
                ?? (Self.codes.contains(key) || Self.rareCodes.contains(key[...]) ? [key] : nil)
        else { return nil }
        self.text = text
        self.currencies = currencies
    }

    /// The currency that this means when nothing else is known.
    package var usualCurrency: Currency? { Currency(code: currencies[0]) }

    package var exampleCode: String? { currencies.first { $0 != "?" } }

    package func fits(_ currency: Currency) -> Bool { currencies.contains(currency.code) }
}
