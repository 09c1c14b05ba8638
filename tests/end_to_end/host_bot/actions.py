from rasa_sdk import Action
from rasa_sdk.events import SlotSet


class ActionBook(Action):
    def name(self):
        return "action_book"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(f"Booked: {tracker.get_slot('guest')}, {tracker.get_slot('day')}.")
        return [SlotSet("guest", None), SlotSet("day", None)]
