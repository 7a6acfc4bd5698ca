"""What can be wrong with what is taught. Each message names the cause."""


class CalibrationError(Exception): ...


class SheetError(CalibrationError): ...


class RelightError(CalibrationError): ...
