"""The window and the overlay: the only code that imports Qt. Heavy work goes to `app.service`."""
