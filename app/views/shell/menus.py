"""The menu bar, in the words of the game that is on screen."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QMenuBar

from app.models.game import Words
from app.rules.text import capital
from app.views.gang.page import GangPage
from app.views.shell.commands import MenuTitle, commands
from app.views.widgets import builders as w
from app.views.widgets.page import Page

if TYPE_CHECKING:
    from app.views.shell.commands import Command
    from app.views.shell.window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._bar = window.menuBar()
        self._commands: dict[QAction, Command] = {}
        self._texts: dict[QAction, str] = {}
        self._menus = {title: self._bar.addMenu(title.value) for title in MenuTitle}
        self._texts |= {menu.menuAction(): title for title, menu in self._menus.items()}
        self._words: Words | None = None
        self._window = window
        self._fill()

    def _fill(self) -> None:
        for title, entries in commands(self._window).items():
            menu = self._menus[title]
            for command in entries:
                if command is None:
                    menu.addSeparator()
                else:
                    self._bind(menu.addAction(command.text), command)

    def _bind(self, action: QAction, command: "Command") -> None:
        action.setShortcuts(command.keys)
        if not command.text.startswith(("&About", "&Quit")):
            # Or macOS would guess from its text that it belongs in the app's own menu.
            action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(w.finish_typing)
        action.triggered.connect(lambda: command.run(self._window.page))
        self._window.addAction(action)
        self._commands[action], self._texts[action] = command, command.text

    def deletes_fighter(self, event: QKeyEvent) -> bool:
        return any(
            it.shortcut == "Ctrl+Del" and it.is_pressed(event) for it in self._commands.values()
        )

    def follow(self, page: Page) -> None:
        """The menus speak the words of the game that is on screen, or that last was."""
        own = page.editor.gang.game.words if isinstance(page, GangPage) else page.words
        words = own or self._words or Words()
        if words != self._words:
            self._words = words
            menus: list[QMenu | QMenuBar] = [self._bar, *self._menus.values()]
            for menu in menus:
                self._retitle([each for each in menu.actions() if each in self._texts], words)
        for action, command in self._commands.items():
            wanted = not command.needs or bool(getattr(words, command.needs))
            action.setVisible(wanted)
            action.setEnabled(wanted and command.works_on(page))

    def _retitle(self, actions: list[QAction], words: Words) -> None:
        """An entry with no letter of its own for the keyboard takes its first that is free."""
        spoken = {key: w.literal(word) for key, word in words}
        spoken |= {capital(key): capital(word) for key, word in spoken.items()}
        taken = {self._texts[each].partition("&")[2][:1].lower() for each in actions}
        for action in actions:
            text = self._texts[action].format_map(spoken)
            free = [it for it in text if it.isalpha() and it.lower() not in taken]
            if free and "&" not in text:
                taken.add(free[0].lower())
                text = text.replace(free[0], f"&{free[0]}", 1)
            action.setText(text)
