/// Tells from the name in a row of an application's fees who pays it.
enum FeeNames {
    enum Payer {
        case everyone, pets
        /// It is a deposit, or a guest chooses it.
        case nobody
        case unknown
    }

    private static let unpaid = Words.set(
        """
        deposit bond refundable cancellation penalty optional parking garage breakfast lunch dinner crib cot rollaway transfer \
        shuttle pickup massage late early
        """)
    private static let conditional = Words.set(
        "extra child infant baby single weekend holiday short long damage meal bike bicycle kayak boat tour sauna firewood smoking event"
    )

    static func tellsIfMandatory(_ column: String) -> Bool {
        Name(column).has(["mandatory", "required", "compulsory", "optional"])
    }

    static func payer(of text: String) -> Payer {
        let name = Name(text)
        if name.has(["mandatory", "compulsory", "obligatory"]) { return .everyone }
        if name.has(["non", "not"]) || name.has(conditional) && !name.has(unpaid) && !name.has(Words.pets) {
            return .unknown
        }
        return name.has(unpaid) ? .nobody : name.has(Words.pets) ? .pets : .everyone
    }
}
