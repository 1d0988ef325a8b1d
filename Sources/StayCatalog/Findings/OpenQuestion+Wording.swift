/// The wording of every question.
extension OpenQuestion {
    private typealias Answers = [(meaning: String, line: ConfigValue)]

    /// - Parameter binding: Its path is empty where the question is about the whole part.
    init(_ doubt: Doubt, about binding: Binding, in part: Mapping.Part) {
        let subject = binding.path.isEmpty ? part.label ?? "" : part.subject(binding.path)
        let (cause, answers) = Self.wording(of: doubt, Lines(binding: binding, part: part, subject: subject))
        self.init(
            subject: subject, cause: cause,
            answers: answers.map { Answer(meaning: $0.meaning, line: $0.line.description) },
            narrowEffect: doubt.narrowEffect)
    }

    private struct Lines {
        let binding: Binding
        let part: Mapping.Part
        let subject: String

        func field(_ name: String, _ units: Binding.Unit...) -> ConfigValue {
            part.line(Binding(binding.path, .field(name), units: Set(units)))
        }

        func charge(_ kind: Charge.Kind, _ basis: Charge.Basis, forPets: Bool = false) -> ConfigValue {
            let isPercent = basis == .percent || basis == .includedPercent
            let charge = Charge(kind: kind, basis: basis, name: "", petsOnly: forPets)
            return part.line(
                Binding(binding.path, .charge(charge), units: binding.units.intersection(isPercent ? [.fraction] : [])))
        }

        func hide(_ rule: HideRule) -> ConfigValue { part.line(Binding(binding.path, .hide(rule))) }

        func ignore(_ meaning: String = "it has no bearing") -> Answers { [(meaning, .ignoring(subject))] }
    }

    private static let bases: [(basis: Charge.Basis, words: String)] = [
        (.perStay, "once a stay"), (.perNight, "for each night"), (.perGuest, "for each guest"),
        (.perGuestNight, "for each guest and night"), (.percent, "as a percent"),
    ]

    private static let meanings: [PartKind: String] = [
        .bookings: "they are bookings", .closures: "they are closed", .openDates: "they are the only open dates",
        .calendar: "they are prices or rules for those dates", .ratePlans: "each is a rate plan",
        .rooms: "each is one of several alike, and a booking takes one", .fees: "they are fees",
        .taxes: "they are taxes",
    ]

    private static func wording(of doubt: Doubt, _ lines: Lines) -> (String, Answers) {
        let (part, path) = (lines.part, lines.binding.path)
        let offSale: Answers = [("keep what has it off sale", lines.hide(.whenHeld))]
        switch doubt {
        case .charge(let isTax, let isForPets, let possible):
            guard !possible.isEmpty else {
                return ("It looks like a charge, but holds no amount.", offSale + lines.ignore("it is not charged"))
            }
            let kind = isTax ? Charge.Kind.tax : .fee
            let ways = bases.filter { possible.contains($0.basis) }.map {
                ("a \(kind) \($0.words)", lines.charge(kind, $0.basis, forPets: isForPets))
            }
            let included: Answers =
                isTax && possible.contains(.percent)
                ? [("a percent that the price includes", lines.charge(.tax, .includedPercent))] : []
            return (
                "It looks like a \(kind), but nothing says how it is counted.",
                ways + included + lines.ignore("it is not charged")
            )
        case .discount:
            return (
                "It looks like a discount, but nothing says how it is counted, or whether the price has it already.",
                [
                    ("a percent off", lines.charge(.discount, .percent)),
                    ("an amount off the stay", lines.charge(.discount, .perStay)),
                ]
                    + [("an amount off each night", lines.charge(.discount, .perNight))]
                    + lines.ignore("it is not taken off")
            )
        case .otherPrice:
            var price = Mapping.Part(part.kind, table: part.table)
            price.bindings = ([path] + part.paths(of: "pricePerNight")).map { Binding($0, .field("pricePerNight")) }
            return (
                "It looks like another price, but nothing says when it applies.",
                [("it is the price of a night, where it is given", price.line)] + lines.ignore("it never applies")
            )
        case .rates:
            return (
                "It looks like a list of prices, but nothing says when each applies.",
                [("each is a rate plan", lines.field("ratePlans"))] + lines.ignore()
            )
        case .extraGuests:
            return (
                "It is charged for further guests, but nothing says how many the price includes.",
                [("a night, for each guest but the first", lines.field("extraGuestFee"))]
                    + lines.ignore("it is not charged")
            )
        case .priceUnit:
            return (
                "It says that a price is not that of the whole place for one night.",
                [
                    (
                        "per person is per person and night, and a night costs a seventh of a week",
                        lines.field("priceUnit")
                    )
                ]
                    + lines.ignore("each price is for one night")
            )
        case .pricePer(let isWeekly):
            let own =
                isWeekly
                ? ("a night costs a seventh of it", Binding.Unit.perWeek)
                : ("it is for each guest and night", .perGuest)
            return (
                "It is the only price, and seems to be for \(isWeekly ? "a week" : "one person").",
                [
                    (own.0, lines.field("pricePerNight", own.1)),
                    ("it is for one night of the whole place", lines.field("pricePerNight")),
                ]
            )
        case .longStayPrice(let field):
            let nights = field == "weeklyPrice" ? "7 nights, and stays from that long" : "30 nights, and stays from 28"
            return (
                "It looks like the price of a long stay, but nothing says what other lengths cost.",
                [("it is for \(nights) get that discount", lines.field(field))]
                    + lines.ignore("every night has its own price")
            )
        case .misspelt(let field):
            return ("It is nearly named \(field).", [("it is that", lines.field(field))] + lines.ignore())
        case .share(let field):
            return (
                "It is a discount below 1.",
                [
                    ("0.1 is 10% off", lines.field(field, .fraction)), ("0.9 is 10% off", lines.field(field, .factor)),
                    ("0.5 is 0.5% off", lines.field(field)),
                ]
                    + lines.ignore()
            )
        case .roomCount:
            return (
                "A listing with bookings has more than one, but nothing says whether its rooms are let singly.",
                [("a booking takes one room", lines.field("roomCount"))]
                    + lines.ignore("a booking takes the whole place")
            )
        case .stayLength(let fields):
            return (
                "It looks like a limit on the length of a stay, but nothing says which, when or in what unit.",
                fields.map { ("it is the \($0 == "minNights" ? "fewest" : "most") nights, always", lines.field($0)) }
                    + lines.ignore()
            )
        case .roomsLeft(let bookings):
            return (
                "It counts free rooms, but nothing says whether those in \(quoted(bookings)) are taken off already.",
                [("they are", lines.field("roomsLeft")), ("they come off it", lines.field("roomsAvailable"))]
            )
        case .priceForLength(let price):
            let total = part.line(
                Binding(path, .field("nights")), Binding(price, .field("total")),
                unsetting: part.table == nil ? [] : ["price"])
            return (
                "It is a length of stay, but nothing says whether \(quoted(price)) is for one night or for all.",
                [("it is the total of a stay of just that length", total)]
                    + lines.ignore("it is for a night of any stay")
            )
        case .parent:
            return (
                "It names another listing, but nothing says whether a booking of either closes the other.",
                [("it is a part of that whole", lines.field("partOf"))] + lines.ignore()
            )
        case .parts:
            return (
                "It may link listings that close each other. To use that, give each part a partOf.",
                (path.isEmpty ? [] : offSale) + lines.ignore()
            )
        case .namedWhole:
            return (
                "It may name a whole that closes with its parts. To use that, give each part that one's id as partOf.",
                lines.ignore()
            )
        case .restrictedPlan:
            return (
                "It may keep a plan from some guests. To sell it by a code, give it a promoCode.",
                offSale + lines.ignore()
            )
        case .repeats:
            return (
                "It may say that the dates come round again.",
                [("they do so every year", part.line(Binding(path, .field("yearly"), units: [.count])))]
                    + lines.ignore()
            )
        case .conditionalFee(let name, let path, let fees):
            let leaving = fees.line(Binding(path, .field("name")), Binding(path, .hide(.when([name]))))
            return (
                "Its name suggests that only some stays pay it, and nothing says which.",
                [("it is in no total", leaving)] + lines.ignore("every stay pays it")
            )
        case .rivalSeasons:
            return (
                "Two rows give some of the same nights different prices, and nothing that is known tells them apart. To use both, give a SELECT or a file with guests, nights or weekdays.",
                lines.ignore("the later row holds")
            )
        case .undatedRivals:
            return (
                "Prices by party or by length hold on every day, and others may be meant for some dates or smaller parties. To use both, give a SELECT or a file with a price for each party and season.",
                lines.ignore("those by party or by length always win")
            )
        case .priceForHeads(let price):
            let each = part.line(Binding(path, .field("guests")), Binding(price, .field("price"), units: [.perGuest]))
            return (
                "As it grows, \(quoted(price)) falls, and so may be for each guest.",
                [("it is for each guest", each), ("it is for the whole party", lines.field("guests"))]
            )
        case .seasonPercent:
            return (
                "It is a percent, but nothing says whether it is added to the price or takes its place.",
                [("it is added, so that 20 is a fifth more", lines.field("adjustPercent"))] + lines.ignore()
            )
        case .scale(let amount, let field):
            let inCents = part.line(Binding(amount, .field(field), units: [.cents]))
            return (
                "It stands beside the amount \(quoted(amount)), and may say what that is counted in.",
                [("the amount is in cents", ConfigValue(inCents.members + ConfigValue.ignoring(lines.subject).members))]
                    + lines.ignore("the amount is as it is written")
            )
        case .withdrawal:
            return ("Only some listings have it, and it may say that they are withdrawn.", offSale + lines.ignore())
        case .rule:
            return (
                "It looks like a rule of what can be booked or of what it costs, and cannot be placed.",
                offSale + lines.ignore()
            )
        case .dates(let kinds):
            return kinds.isEmpty
                ? (
                    "It seems to say when a stay is taken or what it costs then, in a way that cannot be read.",
                    offSale + lines.ignore()
                )
                : (
                    "It has dates, but nothing says whether they are taken or open.",
                    kinds.map { (meanings[$0] ?? "", lines.field($0.rawValue)) } + lines.ignore()
                )
        case .status(let values):
            return (
                "It is a status, but nothing says which of its values are on offer.",
                values.prefix(6).map { ("only \(quoted($0)) is", lines.hide(.unless([$0]))) } + lines.ignore("all are")
            )
        case .bookingCodes(let codes):
            return (
                "Nothing says which of its values end a booking.",
                codes.prefix(8).map { ("\(quoted($0)) does", lines.hide(.when([$0]))) } + lines.ignore("none does")
            )
        case .ruleAmount:
            return (
                "It is an amount, but nothing says how it is counted.",
                bases.map { ($0.words, lines.field($0.basis.rawValue)) } + [
                    ("they are not charged", .ignoring(part.label ?? ""))
                ]
            )
        case .ruleMember:
            return (
                "It is no field of \(part.kind), and may change what is charged.",
                [("leave out the rules that have it", lines.hide(.whenHeld))] + lines.ignore()
            )
        case .entryMember, .priority:
            return (
                "It is no field of a calendar entry, and may change a price or a rule.",
                [("the nights that have it are closed", part.line(Binding(path, .field("blocked"), units: [.count])))]
                    + lines.ignore()
            )
        case .table(let suggestions):
            let remedy = suggestions.isEmpty ? " To use them, give a SELECT or a file with the usual columns." : ""
            return (
                "Its rows belong to listings, and may take nights or set prices, but do not say how.\(remedy)",
                suggestions.map { (meanings[$0.kind] ?? "", $0.line) } + lines.ignore("they have no bearing")
            )
        case .unlinkedTable(let suggestions):
            return (
                "Its rows may take nights or set prices, but nothing says of which listing. To use them, give a SELECT or a file with listing_id.",
                suggestions.map { ("\(meanings[$0.kind] ?? ""), of every listing", $0.line) }
                    + lines.ignore("they have no bearing")
            )
        case .ownerlessRows:
            return (
                "Some rows name no listing, and may be meant for all. To use them, give a SELECT or a file that has one for each listing.",
                lines.ignore("they have no bearing")
            )
        case .calendarCodes:
            return (
                "It has codes, but nothing says which of them close a night.",
                [("any but 0 does", lines.field("blocked", .count)), ("0 does", lines.field("available", .count))]
                    + lines.ignore("none does")
            )
        case .forbiddenTable:
            return (
                "It may take nights or set prices, and cannot be read. To use it, grant SELECT on it.", lines.ignore()
            )
        case .hiddenTables:
            return (
                "This account sees only some tables, and another may hold bookings. To let it see all, grant SELECT on the whole database.",
                lines.ignore("it sees all that matter")
            )
        case .setting(let amount, let isTax):
            let ways = bases.compactMap { basis, words -> (String, ConfigValue)? in
                guard let amount, basis != .percent || Double(amount) ?? 0 <= 100 else { return nil }
                let rule = ConfigValue([
                    ("name", ConfigValue(ChargeNames.title(of: path))), (basis.rawValue, .json(amount)),
                ])
                return (
                    "every stay pays it \(words)",
                    ConfigValue([(isTax ? "taxes" : "fees", .list([rule])), ("ignore", ConfigValue([path]))])
                )
            }
            return (
                "It stands among the settings and looks like a \(amount == nil ? "rule" : "charge"), but is no setting.",
                ways + lines.ignore()
            )
        case .inclusiveEnds:
            return (
                "Some seasons or closures seem to end on their last night, and not on the day after it.",
                [
                    ("seasons and closures do", .setting(path, "all")), ("only seasons do", .setting(path, true)),
                    ("each end is the day after", .setting(path, false)),
                ]
            )
        case .untoldEnd(ofClosure: true):
            return (
                "Seasons hold for the night of their end, and nothing shows whether a closure does.",
                [
                    ("it does", .setting("inclusiveEndDates", "all")),
                    ("only seasons do", .setting("inclusiveEndDates", true)),
                ]
            )
        case .untoldEnd(ofClosure: false):
            return (
                "Nothing shows whether a season holds for the night of its end.",
                [
                    ("it does", .setting("inclusiveEndDates", true)),
                    ("each end is the day after", .setting("inclusiveEndDates", false)),
                ]
            )
        case .secondDay(let first):
            func ending(_ field: String) -> ConfigValue {
                part.line(Binding(first, .field("startDate")), Binding(path, .field(field)))
            }
            return (
                "It is a second day beside \(quoted(first)), and may be where the row ends.",
                [("it is the last night", ending("lastNight")), ("it is the day after that", ending("endDate"))]
                    + lines.ignore()
            )
        case .ownDates(let end):
            let window = part.line(Binding(path, .field("bookableFrom")), Binding(end, .field("bookableUntil")))
            return (
                "With \(quoted(end)) it may say when the row's price holds, or when it is let.",
                [("it is bookable only between them", window)] + lines.ignore()
            )
        case .datesAlone:
            return (
                "Some calendar entries have only dates.",
                [
                    ("those nights are closed", .setting("datesAlone", "blocked")),
                    ("they change nothing", .setting("datesAlone", "ignored")),
                ]
            )
        case .timesInUTC:
            return (
                "A feed or a booking has times in UTC, whose days depend on the zone.",
                [
                    ("the stays' own zone, such as", .setting(path, "Europe/Rome")),
                    ("days are those of UTC", .setting(path, "UTC")),
                ]
            )
        case .nearID(let id, let listing):
            return (
                "Bookings, prices or a feed name this id, which is nearly that of \(quoted(listing.description)).",
                [("they are its", .setting("sameIds", .setting(id.description, listing)))]
                    + lines.ignore("they are no listing's")
            )
        }
    }
}
