import StaySupport

/// The words that say nothing, and the phrases that mean the same, in one catalog's languages.
package final class Lexicon: Sendable {
    /// Folded words, in order.
    package typealias Phrase = [[UInt8]]

    private static let stopWordLists = [
        "en": """
        a accommodation an and any are around as at be beside by close for from has have i in into is it its \
            looking me my near nearby need next of on or our places please s some somewhere stay that the there to us want \
            we which with
        """,
        "de": "am an auf bei das dem den der des die ein eine einem einer fur im in mit nahe und von zu zum zur",
        "es": "a al cerca con de del el en la las los para por un una y",
        "fr": "a au aux avec d dans de des du en et l la le les pour pres sur un une",
        "it": "a al alla con d da del della di e il in l la le per sul un una vicino",
        "nl": "aan bij de een en het in met op van voor",
        "pt": "a ao com da das de do dos e em na no o os para perto um uma",
        "sv": "av en ett for i med nara och pa till vid",
    ]

    /// A phrase may be in several groups, which do not join: St is Saint and Street, but a saint is no street.
    private static let usualSynonyms = """
        apartment=flat=apt=appartment=appartement=rental unit; garden=backyard; coffee maker=coffee machine; \
        condo=condominium; st=saint; ste=sainte; st=street; mt=mount; \
        ave=avenue; sq=square; harbour=harbor; centre=center=ctr; downtown=city centre=city center; cosy=cozy; \
        theatre=theater; neighbourhood=neighborhood; lift=elevator; hot tub=jacuzzi=whirlpool; \
        wifi=wireless internet; ac=aircon=air conditioning=air conditioner; washer=washing machine; \
        bbq=barbecue=barbeque; tv=tvs=television; fridge=refrigerator; cot=crib; gym=fitness centre=fitness center; \
        pool=swimming pool; parking=car park; bedroom=br=bdrm; sea=ocean; seafront=beachfront=oceanfront; \
        bnb=b b=bed and breakfast
        """

    private let stopWords: Set<[UInt8]>
    /// By the key of each of their phrases.
    private let groups: [[UInt8]: [[Phrase]]]

    package init(_ settings: CatalogSettings) {
        let lists = settings.textLanguages.compactMap { Self.stopWordLists[$0] }
        stopWords = Set(lists.flatMap { $0.utf8.split(separator: UInt8(ascii: " ")).map(Array.init) })
        let stemmer = Stemmer(languages: settings.textLanguages)
        let usual = Self.usualSynonyms.split(separator: ";").map { $0.split(separator: "=").map(String.init) }
        groups = (usual + settings.synonyms).reduce(into: [:]) { groups, written in
            let group = written.map { Folding.tokens($0, loosely: true).map(\.bytes) }
            for phrase in group { groups[Self.key(phrase.map { stemmer.stems(of: $0)[0] }), default: []].append(group) }
        }
    }

    package static func isAllStopWords(english text: String) -> Bool {
        let known = stopWordLists["en", default: ""].utf8.split(separator: UInt8(ascii: " "))
        return Folding.tokens(text).allSatisfy { token in known.contains { $0.elementsEqual(token.bytes) } }
    }

    package func isStopWord(_ word: [UInt8]) -> Bool { stopWords.contains(word) }

    /// The phrases that mean the same as the one whose words have these first stems. They include that one.
    package func synonyms(ofStems stems: some Sequence<[UInt8]>) -> [Phrase] {
        Array((groups[Self.key(stems)] ?? []).joined())
    }

    private static func key(_ stems: some Sequence<[UInt8]>) -> [UInt8] { Array(stems.joined(separator: [0])) }
}
