// The one driver suite, through the real OctoPrint and the real Moonraker.
import { driverSuite } from '../support/driver-suite.ts';
import { hostedPrinter } from '../support/hosts/rigs.ts';

for (const driver of ['octoprint', 'moonraker'])
  driverSuite(driver, (context) => hostedPrinter(context, driver), { concurrent: false });
