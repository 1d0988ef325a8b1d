import StayClient
import StaySupport
import Testing

struct FoldingTests {
    @Test(arguments: [
        ("1.5+ baths", "1.5baths"), ("1,5 Bäder", "1.5bader"), ("15 baths", "15baths"), ("1,000 m²", "1000m2"),
        ("No. 5", "no5"), ("5. Stock", "5stock"), ("24/7", "247"),
    ])
    func aLabelKeepsADecimalPointOnBothSides(text: String, key: String) {
        #expect(Folding.label(text) == Array(key.utf8) && text.foldedLabel == Array(key.utf8))
    }

    /// Newer characters are left out, since the two sides' Unicode tables differ in age.
    @Test func theDeviceFoldsEachCharacterAsTheServerDoes() {
        let scalars = (0x20...0x1_FFFF).compactMap(Unicode.Scalar.init).filter { scalar in
            let properties = scalar.properties
            let isBulk = properties.isUnifiedIdeograph || properties.generalCategory == .privateUse
            return !isBulk && (properties.age?.major ?? .max) <= 13
        }
        let differing = scalars.map(String.init).filter {
            $0.folded != Folding.fold($0) || $0.foldedLabel != Folding.label($0)
        }
        #expect(differing.map { $0.unicodeScalars.map { String($0.value, radix: 16) } } == [])
    }
}
