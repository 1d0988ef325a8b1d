import StayModel
import StayRules
import StaySupport

/// The stored form of fees, taxes, promotions and child prices. Tags are stored, so a new one goes last.
extension ListedRules {
    private enum Tag: Int {
        case fee, promotion, childPrice, tax
    }

    func append(to buffer: inout ByteBuffer) {
        for fee in fees { buffer.append(tag: Tag.fee.rawValue, nesting: fee.append) }
        for tax in taxes { buffer.append(tag: Tag.tax.rawValue, nesting: tax.append) }
        for promotion in promotions { buffer.append(tag: Tag.promotion.rawValue, nesting: promotion.append) }
        for band in childPrices {
            buffer.append(tag: Tag.childPrice.rawValue) { $0.append(tag: band.maxAge, number: band.perNight) }
        }
    }

    init(stored bytes: Bytes) {
        self.init()
        for member in TaggedMembers(bytes) {
            switch Tag(rawValue: member.tag) {
            case .fee: fees.append(Surcharge(member))
            case .tax: taxes.append(Surcharge(member))
            case .promotion: promotions.append(Promotion(member))
            case .childPrice:
                for band in TaggedMembers(member.run ?? .empty) {
                    childPrices.append(ChildPrice(maxAge: band.tag, perNight: band.number))
                }
            case nil: break
            }
        }
    }
}

extension Surcharge {
    private enum Tag: Int {
        case name, kind, amount, maxNights, adultsOnly, exemptFromNights, fromAge, currency, petsOnly, startDate,
            endDate
    }

    func append(to buffer: inout ByteBuffer) {
        buffer.append(tag: Tag.name.rawValue, text: name)
        buffer.append(tag: Tag.kind.rawValue, number: charge.stored.kind)
        buffer.append(tag: Tag.amount.rawValue, number: charge.stored.amount)
        buffer.append(tag: Tag.maxNights.rawValue, number: maxNights)
        buffer.append(tag: Tag.adultsOnly.rawValue, number: adultsOnly ? 1 : nil)
        buffer.append(tag: Tag.exemptFromNights.rawValue, number: exemptFromNights)
        buffer.append(tag: Tag.fromAge.rawValue, number: fromAge)
        buffer.append(tag: Tag.currency.rawValue, number: currency?.number)
        buffer.append(tag: Tag.petsOnly.rawValue, number: petsOnly ? 1 : nil)
        buffer.append(tag: Tag.startDate.rawValue, number: startDate?.number)
        buffer.append(tag: Tag.endDate.rawValue, number: endDate?.number)
    }

    init(_ stored: TaggedMember) {
        self.init(name: "", charge: .perStay(0))
        var kind = 0
        for member in TaggedMembers(stored.run ?? .empty) {
            switch Tag(rawValue: member.tag) {
            case .name: name = member.text
            case .kind: kind = member.number
            case .amount: charge = Charge(kind: kind, amount: member.number)
            case .maxNights: maxNights = member.number
            case .adultsOnly: adultsOnly = true
            case .petsOnly: petsOnly = true
            case .startDate: startDate = CalendarDay(number: member.number)
            case .endDate: endDate = CalendarDay(number: member.number)
            case .exemptFromNights: exemptFromNights = member.number
            case .fromAge: fromAge = member.number
            case .currency: currency = Currency(number: member.number)
            case nil: break
            }
        }
    }
}

extension Surcharge.Charge {
    package var stored: (kind: Int, amount: Int) {
        switch self {
        case .percent(let percent): (0, percent.millionths)
        case .includedPercent(let percent): (1, percent.millionths)
        case .perStay(let amount): (2, amount)
        case .perNight(let amount): (3, amount)
        case .perGuestNight(let amount): (4, amount)
        case .perGuest(let amount): (5, amount)
        }
    }

    package init(kind: Int, amount: Int) {
        self =
            switch kind {
            case 0: .percent(Percent(millionths: amount))
            case 1: .includedPercent(Percent(millionths: amount))
            case 2: .perStay(amount)
            case 3: .perNight(amount)
            case 4: .perGuestNight(amount)
            default: .perGuest(amount)
            }
    }
}

extension Promotion {
    private enum Tag: Int {
        case name, percent, amount, freeNights, minNights, maxNights, minDaysAhead, maxDaysAhead, startDate, endDate
        case code, currency
    }

    fileprivate func append(to buffer: inout ByteBuffer) {
        func append(_ tag: Tag, _ number: Int?) { buffer.append(tag: tag.rawValue, number: number) }
        buffer.append(tag: Tag.name.rawValue, text: name)
        switch reduction {
        case .percent(let percent): append(.percent, percent.millionths)
        case .amount(let amount): append(.amount, amount)
        case .freeNights(let count): append(.freeNights, count)
        }
        append(.minNights, minNights)
        append(.maxNights, maxNights)
        append(.minDaysAhead, minDaysAhead)
        append(.maxDaysAhead, maxDaysAhead)
        append(.startDate, startDate?.number)
        append(.endDate, endDate?.number)
        code?.label.withBytes { buffer.append(tag: Tag.code.rawValue, run: $0) }
        append(.currency, currency?.number)
    }

    fileprivate init(_ stored: TaggedMember) {
        self.init(name: "", reduction: .amount(0))
        for member in TaggedMembers(stored.run ?? .empty) {
            switch Tag(rawValue: member.tag) {
            case .name: name = member.text
            case .percent: reduction = .percent(Percent(millionths: member.number))
            case .amount: reduction = .amount(member.number)
            case .freeNights: reduction = .freeNights(member.number)
            case .minNights: minNights = member.number
            case .maxNights: maxNights = member.number
            case .minDaysAhead: minDaysAhead = member.number
            case .maxDaysAhead: maxDaysAhead = member.number
            case .startDate: startDate = CalendarDay(number: member.number)
            case .endDate: endDate = CalendarDay(number: member.number)
            case .code: code = PromoCode(label: member.run?.array ?? [])
            case .currency: currency = Currency(number: member.number)
            case nil: break
            }
        }
    }
}
