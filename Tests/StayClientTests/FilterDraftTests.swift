import StayClient
import Testing

@MainActor
@Suite(.timeLimit(.minutes(10)))
struct FilterDraftTests {
    let rig = StoreRig()
    let shown = SearchQuery(filter: Filter(minGuests: 2), text: "rome", sort: [.name])
    let draft: FilterDraft<Row>

    init() async {
        await rig.loadFirstPage(of: shown)
        draft = FilterDraft(rig.store)
    }

    @Test func itOpensWithTheStoresCountAndSortingNeedsNoOther() {
        draft.sort = [.guestRating]
        #expect(draft.buttonTitle == "Show 4 stays" && !draft.isCounting && draft.hasChanges)
    }

    @Test func aBurstOfEditsIsCountedOnceAndLeavesTheRows() async {
        draft.filter.maxPrice = 100
        await rig.clock.nextSleep()
        draft.filter.maxPrice = 200
        let exchange = await rig.requestAfterPause()
        #expect(exchange.query == "q=rome&maxPrice=200&minGuests=2&sort=priceLowToHigh&limit=1")
        #expect(draft.isCounting && draft.count == 4)
        exchange.answer(.page([7], of: 214, next: "after7"))
        await draft.counting?.value
        #expect(draft.buttonTitle == "Show 214 stays" && !draft.isCounting)
        #expect(rig.ids == [1, 2] && rig.store.query == shown && rig.transport.requestCount == 2)
    }

    @Test func aLateCountIsDropped() async {
        draft.filter.maxPrice = 100
        let late = await rig.requestAfterPause()
        let lateCount = draft.counting
        draft.filter.maxPrice = 200
        await rig.requestAfterPause().answer(.page([7], of: 1))
        await draft.counting?.value
        late.answer(.page([], of: 0))
        await lateCount?.value
        #expect(late.isCancelled && draft.buttonTitle == "Show 1 stay")
    }

    @Test func cancellingRestoresTheStoresQueryAndDropsTheCountUnderWay() async {
        draft.categories = ["Loft"]
        draft.sort = []
        let late = await rig.requestAfterPause()
        draft.cancel()
        late.answer(.page([], of: 0))
        await draft.counting?.value
        #expect(draft.query == shown && !draft.hasChanges && draft.count == 4)
    }

    @Test func clearingKeepsTheTextAndApplyingLoads() async {
        draft.clear()
        #expect(draft.query == SearchQuery(text: "rome") && rig.store.query == shown)
        let sent = await rig.run(answering: .page([5], of: 1)) { _ in await draft.apply() }
        #expect(sent == "q=rome" && rig.ids == [5])
    }

    @Test func applyingNoChangeAppendsNothing() async {
        await draft.apply()
        #expect(rig.ids == [1, 2] && rig.transport.requestCount == 1)
    }

    @Test func aRefusedDraftHasNoCount() async {
        draft.filter = Filter(minPrice: 300, maxPrice: 100)
        await rig.requestAfterPause().answer(.refusal(of: "minPrice", code: "contradictory"))
        await draft.counting?.value
        #expect(draft.buttonTitle == "Show stays" && draft.error?.problem?.errors.first?.code == .contradictory)
    }

    @Test func whatNeedsDatesLeavesWithThem() {
        draft.filter = Filter(nights: 3, maxTotal: 500)
        draft.sort = [.totalLowToHigh, .name]
        #expect(draft.query == SearchQuery(text: "rome", sort: [.name]))
    }
}
