// The driver suite on the firmwares that machines are sold with.
import { driverSuite, virtualRig } from '../support/driver-suite.ts';
import { Creality, Prusa, PrusaMini, RenamedMarlin } from '../support/stock-firmwares.ts';
import { FluidNc, Grbl09, GrblHal } from '../support/stock-grbls.ts';

driverSuite("Creality's Marlin 1.1.6", virtualRig('marlin', Creality, 'loses'));
driverSuite('a renamed Marlin with one decimal', virtualRig('marlin', RenamedMarlin, 'loses'));
driverSuite('Prusa MK3', virtualRig('marlin', Prusa, 'restarts'));
driverSuite('Prusa MINI', virtualRig('marlin', PrusaMini, 'restarts'));
driverSuite('Grbl 0.9', virtualRig('grbl', Grbl09));
driverSuite('grblHAL', virtualRig('grbl', GrblHal));
driverSuite('FluidNC', virtualRig('grbl', FluidNc));
