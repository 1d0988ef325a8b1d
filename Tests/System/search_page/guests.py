"""Guests who do the same things by different means."""

from playwright.sync_api import expect

MOST_TABS = 80


class MouseGuest:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.click()

    def type(self, field, text):
        self.press(field)
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def choose(self, menu, value):
        menu.select_option(value)

    def pick(self, radio):
        self.press(radio)


class TouchGuest(MouseGuest):
    def press(self, control):
        control.tap()


class KeyboardGuest:
    """Has nothing but keys, so whatever Tab cannot reach fails the test."""

    def __init__(self, page):
        self.page = page

    def reach(self, control):
        expect(control).to_be_visible()
        key_towards = """target => target === document.activeElement ? null :
            document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING
                ? "Tab" : "Shift+Tab" """
        target = control.element_handle()
        for _ in range(MOST_TABS):
            if not (key := target.evaluate(key_towards)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def type(self, field, text):
        self.reach(field)
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def choose(self, menu, value):
        self.reach(menu)
        values = menu.evaluate("menu => [...menu.options].map(option => option.value)")
        self.step(values.index(value) - values.index(menu.input_value()))

    def pick(self, radio):
        rivals = radio.locator("xpath=ancestor::fieldset").locator("input:enabled")
        self.reach(rivals.and_(self.page.locator(":checked")))
        distance = "(all, wanted) => all.indexOf(wanted) - all.findIndex(one => one.checked)"
        self.step(rivals.evaluate_all(distance, radio.element_handle()))

    def step(self, count):
        for _ in range(abs(count)):
            self.page.keyboard.press("ArrowDown" if count > 0 else "ArrowUp")
